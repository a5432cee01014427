"""HTTP, the socket, limits, and the page."""
