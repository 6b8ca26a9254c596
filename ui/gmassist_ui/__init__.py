"""The window and the `gmassist` program. It holds no rule."""
