"""What goes over the wire: commands, messages, bodies and refusals. Data only."""
