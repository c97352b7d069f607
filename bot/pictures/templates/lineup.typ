#import "table.typ": *

// More rows than this would make Discord shrink the picture past reading.
#let most = 30

#picture(titled-banner(sheet.subtitle, sheet.name, aside: totals(sheet.figures, colours.on-banner)), {
  stat-lines(sheet.members.slice(0, calc.min(most, sheet.members.len())))
  if sheet.members.len() > most {
    text(fill: colours.faint, "and " + str(sheet.members.len() - most) + " more, listed in the text")
  }
})
