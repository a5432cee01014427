"""Tap the Stack: play equal or lower, and be the first to run out of cards.

Its own kinds of event:

- `hand`: `seat` is dealt a hand; `cards` is for that seat alone.
- `show`: the face-up `card` is now the top of table pile `place` of `seat`.
- `flip`: `seat` turns over `card`, the top of its table pile `place`, and lifts it off.
- `clear`: `seat` clears the stack, and its `cards` leave the round.
- `pickup`: `seat` takes `cards` into its hand: the stack, and a flip that was too high.

A game ends for the `reason` `limit`.
"""
