"""The engine of gmassist. It imports no Qt; `gmassist.game.Game` is the way in."""
