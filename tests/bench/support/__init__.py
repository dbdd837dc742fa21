"""What the side-by-side benchmark and the MiniWoB++ runner share."""
