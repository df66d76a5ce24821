"""The forms of spells and spirits."""
