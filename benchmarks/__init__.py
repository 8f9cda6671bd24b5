"""Times the real server beside a stock Django site. docs/performance.md has the method and the figures."""
