"""One table, pure: it never waits, reads no clock and touches nothing outside itself.

`dispatch.handle` and `automatic` say which log entries follow from a state, `Table.apply` makes
the next state of them, and `Projector` says what each device is shown.
"""
