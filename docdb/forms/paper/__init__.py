"""The two methods of Carrion-Robles et al., ICPRAM 2012: direct voting and cross matching."""
