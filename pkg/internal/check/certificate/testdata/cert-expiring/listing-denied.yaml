# Nothing is known of the region.
live:
  certificates: {all: denied}
listing: gap
gaps: [certificates is denied]
