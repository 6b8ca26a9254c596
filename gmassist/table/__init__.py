"""The table's immutable state, and the means by which a rule changes it."""
