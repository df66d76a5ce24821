"""The one place that holds both the true fight and the players' view of it."""
