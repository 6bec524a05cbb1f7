"""The server's programs and life cycle, connections and queries."""
