#import "parts.typ": *

// The track is 100%, so that bars compare between charts. The least likely result still shows.
#let bar(chance) = block(above: 0.85em, below: 0.85em, stack(
  spacing: 0.4em,
  grid(
    columns: (1fr, auto), align: bottom, column-gutter: 0.8em,
    text(size: 1.08em, chance.label), figures(chance.percent, size: 1.1em),
  ),
  block(width: 100%, fill: colours.panel, rect(
    width: calc.max(chance.share, 0.006) * 100%, height: 0.55em, fill: colours.bar,
  )),
))

#picture(banner(title(sheet.name, 1.3em, colours.on-banner)), {
  sheet.chances.map(bar).join()
  if sheet.more > 0 { text(fill: colours.faint, "and " + str(sheet.more) + " more, listed in the text") }
})
