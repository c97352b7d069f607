#import "model.typ": *
#import "table.typ": *

#let lineup = sheet.lineup

#set document(title: lineup.name)
#set text(font: body-font, size: 9pt, fill: colours.ink)
#set par(leading: 0.48em)
// As wide as A4 and as tall as Letter, so that it prints at full size on either.
#set page(width: 210mm, height: 11in, margin: (x: 12mm, top: 12mm, bottom: 16mm), footer: context {
  text(size: 8pt, fill: colours.faint, lineup.name + h(1fr) + counter(page).display("1 / 1", both: true))
})

#let card(member) = {
  identity(member, 4.8em)
  v(0.2em)
  profile(member.stats)
  tracks(member.tracks)
  for part in member.sections { section(part) }
  experience(member.progress)
}

// Two cards side by side. They are kept whole, unless one is too long for any page.
#let pair(members) = {
  let is-long(member) = member.sections.map(part => part.lines.len()).sum(default: 0) > 18
  let frame = grid.cell.with(inset: 0.9em, stroke: (top: 2.2pt + colours.accent, rest: 0.6pt + colours.rule))
  block(breakable: members.any(is-long), spacing: 4mm, grid(
    columns: (1fr, 1fr), column-gutter: 4mm, ..members.map(card).map(frame),
  ))
}

#grid(
  columns: (1fr, auto),
  align: bottom,
  column-gutter: 2em,
  stack(
    spacing: 0.8em,
    display(lineup.subtitle, size: 1.2em, fill: colours.accent),
    title(lineup.name, 2.8em, colours.ink),
  ),
  text(size: 1.2em, totals(lineup.figures, colours.ink)),
)
#line(length: 100%, stroke: 2.2pt + colours.accent)
#stat-lines(lineup.members)
#for part in lineup.sections { section(part) }
#v(3mm)
#lineup.members.chunks(2).map(pair).join()
