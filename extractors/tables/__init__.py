"""Tables on pages: finding them, and joining them across page breaks."""
