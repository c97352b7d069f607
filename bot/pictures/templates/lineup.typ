#import "table.typ": *

#picture(
  titled-banner(sheet.subtitle, sheet.name, aside: totals(sheet.figures, colours.on-banner)),
  stat-lines(sheet.members),
)
