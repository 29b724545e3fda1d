"""From a feed of loose articles to a briefing: grouping them into stories, ranking those, and the digest."""
