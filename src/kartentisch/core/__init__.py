"""What every game is: moves, views, events, shuffles and records. No I/O and no clock."""
