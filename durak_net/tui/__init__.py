"""Private. The full-screen terminal client.

A `Screen` draws itself on a `Canvas` and lists its key actions; the `Shell` keeps a stack of
screens and their trio tasks; only `terminal` knows prompt-toolkit. Start reading at `shell`.
"""
