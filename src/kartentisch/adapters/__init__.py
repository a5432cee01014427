"""The games for other tools: PettingZoo, Gymnasium, OpenSpiel, and bots at a remote table."""
