"""TiddlyWiki, a wiki on one page, which saves to its server in the background."""
