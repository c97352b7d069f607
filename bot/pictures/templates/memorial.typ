#import "parts.typ": *

#let niche(model) = align(center, stack(
  spacing: 0.55em,
  portrait(model, 6.6em, 8.05em),
  title(model.name, 1.05em, colours.ink, least: 0.8),
  text(size: 0.85em, fill: colours.faint, model.epitaph),
))

#picture(titled-banner(sheet.name, "The fallen"), grid(
  columns: (1fr,) * calc.min(3, sheet.fallen.len()),
  column-gutter: 0.6em,
  row-gutter: 1.2em,
  ..sheet.fallen.map(niche),
))
