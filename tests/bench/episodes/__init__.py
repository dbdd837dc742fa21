"""The MiniWoB++ runner."""
