"""The page for an open campaign. Its widgets draw views and say words; none of them holds a rule."""
