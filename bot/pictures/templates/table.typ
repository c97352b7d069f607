// A company's stat lines as one table.

#import "parts.typ": *

#let totals(stats, fill) = stack(dir: ltr, spacing: 0.9em, ..stats.map(stat => align(center, stack(
  spacing: 0.45em,
  figures(stat.value, size: 1.6em, fill: fill),
  display(stat.label, size: 0.78em, fill: colours.trim),
))))

#let ailments(card) = {
  let wounds = card.sections.filter(
    part => part.harmful,
  ).map(part => part.lines).flatten().map(each => each.name)
  if card.status == "" { wounds } else { (card.status, ..wounds) }
}

// What stands under a member's name: who it is, its reserves, and what ails it.
#let particulars(card) = {
  let words = (card.role, ..card.reserves.map(stat => stat.label + "\u{a0}" + stat.value))
  if card.progress != none { words.push(str(card.progress.xp) + "\u{a0}XP") }
  let parts = words.map(each => text(fill: colours.faint, each))
  parts += ailments(card).map(each => box(text(fill: colours.worse, weight: 700, each)))
  text(size: 0.8em, parts.join(text(fill: colours.faint, "\u{a0}· ")))
}

#let stat-lines(members) = if members != () {
  let stats = members.first().stats
  let cost = members.map(card => card.cost).find(each => each != none)
  let labels = stats.map(stat => stat.label)
  let widths = stats.map(
    stat => if stats.len() <= 5 { 2.6em } else if stat.label == "F" { 2.75em } else { 1.6em },
  )
  if cost != none {
    labels.push(cost.label)
    widths.push(2em)
  }
  if is-print { widths = widths.map(width => 1.6 * width) }
  let rows(place, card) = {
    let cell = grid.cell.with(fill: if calc.even(place) { colours.panel })
    let name = title(card.name, 1em, if card.status == "" { colours.ink } else { colours.faint }, least: 0.85)
    let numbers = card.stats.map(stat => stat-figure(stat, 1.05em))
    if cost != none { numbers.push(if card.cost != none { figures(card.cost.value, fill: colours.accent) }) }
    if is-print {
      let who = stack(spacing: 0.4em, name, particulars(card))
      return (cell(align: left, inset: 0.4em, breakable: false, who), ..numbers.map(cell))
    }
    // In a large company the rank and file get one line each, to keep the picture within a phone's screen.
    if members.len() > 15 and card.reserves == () and ailments(card) == () {
      let inset = (x: 0.06em, y: 0.36em)
      return (
        cell(align: left + horizon, inset: (..inset, left: 0.35em), name),
        ..numbers.map(cell.with(inset: inset)),
      )
    }
    (
      cell(align: left + horizon, inset: (left: 0.35em, top: 0.45em), name),
      ..numbers.map(each => cell(inset: (x: 0.06em, top: 0.45em), each)),
      cell(
        colspan: labels.len() + 1,
        align: left,
        inset: (x: 0.35em, top: 0.35em, bottom: 0.5em),
        particulars(card),
      ),
    )
  }
  grid(
    columns: (1fr, ..widths),
    align: center + horizon,
    grid.header(
      [],
      ..labels.map(
        each => pad(x: 0.1em, bottom: 0.45em, fitted(display(each, size: 0.85em, fill: colours.accent))),
      ),
    ),
    grid.hline(stroke: 0.07em + colours.rule),
    ..members.enumerate().map(pair => rows(..pair)).flatten(),
    grid.hline(stroke: 0.07em + colours.rule),
  )
}
