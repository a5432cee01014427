def merged(state, changes):
    """The whole state that `changes` stand for, as docs/protocol.md describes it."""
    quiet = {"events": [], "narration": [], "history": None}
    return state | quiet | changes | {"type": "state", "game": state["game"] | changes["game"]}
