"""Higher: lay a card that beats the one beneath, or take a point. The fewest points win.

Its own kinds of event:

- `hand`: `seat` is dealt `cards`, which are for that seat alone.
- `start`: `card` begins the pile.

A game ends for the `reason` `no_cards`.
"""
