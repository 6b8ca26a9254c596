"""The command language: templates that read, write, complete and sample sentences.

It knows nothing of any game. The names that a table lends to it come through a `Scope`.
"""
