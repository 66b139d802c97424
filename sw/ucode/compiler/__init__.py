"""From traced Python to instructions: words -> terms -> trace -> schedule -> link."""
