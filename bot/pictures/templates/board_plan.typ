#import "parts.typ": *

#let lane = 21pt // the width of the band that marks an edge
#let edges = sheet.markings.filter(each => each.shape == "edge")
#let margin(side) = lane * edges.filter(each => each.edge == side).len()
#let inch = (356pt - margin("west") - margin("east")) / sheet.width
#let (width, depth) = (sheet.width * inch, sheet.depth * inch)
#let ground = rgb("#e4e3bd")

#let ink-of(marking) = if marking.role == "terrain" { rgb("#6b4f2a") } else {
  let (blue, red) = (rgb("#1f5a96"), rgb("#a3261b"))
  let neutral = if marking.role in ("deployment", "model") { rgb("#4a4036") } else { rgb("#8a5a00") }
  (
    first: blue, defender: blue, second: red, attacker: red, both: rgb("#6d3f94"), neutral: neutral,
  ).at(marking.side)
}

#let centred(x, y, body) = place(dx: x * inch - 200pt, dy: y * inch - 200pt, box(
  width: 400pt, height: 400pt, align(center + horizon, body),
))

#let label(words, ink) = box(
  fill: colours.paper.transparentize(8%), stroke: 0.6pt + ink, radius: 3pt, inset: (x: 3.5pt, y: 3.5pt),
  text(size: 16pt, weight: 700, fill: ink, words),
)

// A line with a tick at each end, and its length in the middle.
#let dimension(from, to) = {
  let (dx, dy) = (to.at(0) - from.at(0), to.at(1) - from.at(1))
  let pen = 0.9pt + colours.ink
  place(line(start: from.map(each => each * inch), end: to.map(each => each * inch), stroke: pen))
  let (across, along) = if dx == 0 { (7pt, 0pt) } else { (0pt, 7pt) }
  for end in (from, to) { centred(..end, rect(width: across, height: along, stroke: pen)) }
  centred(from.at(0) + dx / 2, from.at(1) + dy / 2, box(
    fill: colours.paper, radius: 3pt, inset: 2.5pt, figures(str(calc.abs(dx + dy)) + "\"", size: 16pt),
  ))
}

#let draw-circle(marking, style) = {
  let ((x, y),) = marking.places
  let radius = marking.radius * inch
  if marking.part == "inside" {
    centred(x, y, circle(radius: radius, ..style))
  } else if marking.part == "outside" {
    // A ring that is wide enough to cover the rest of the board.
    let band = width + depth
    place(dx: x * inch - radius - band / 2, dy: y * inch - radius - band / 2, circle(
      radius: radius + band / 2, stroke: band + style.fill,
    ))
    centred(x, y, circle(radius: radius, stroke: style.stroke))
  } else {
    let sign = if marking.part == "north-half" { -1 } else { 1 }
    let arc = range(0, 181, step: 4).map(angle => (
      x * inch + radius * calc.cos(angle * 1deg), y * inch + sign * radius * calc.sin(angle * 1deg),
    ))
    place(polygon(..style, ..arc))
  }
}

#let draw(marking) = {
  let ink = ink-of(marking)
  let style = if marking.role == "placement" {
    (fill: rgb("#d9a520").transparentize(84%), stroke: (paint: ink, thickness: 1.3pt, dash: "dashed"))
  } else {
    (fill: ink.transparentize(70%), stroke: 1.3pt + ink)
  }
  let places = marking.places.map(each => each.map(length => length * inch))
  if marking.shape == "rectangle" {
    let ((west, north), (east, south)) = places
    place(dx: west, dy: north, rect(width: east - west, height: south - north, ..style))
  } else if marking.shape == "circle" {
    draw-circle(marking, style)
  } else if marking.shape == "line" {
    place(line(start: places.first(), end: places.last(), stroke: 2.5 * inch + ink.transparentize(62%)))
  }
}

#let annotate-rectangle(marking, words) = {
  let ((west, north), (east, south)) = marking.places
  let (x, y) = ((west + east) / 2, (north + south) / 2)
  if east - west < 8 { return centred(x, y, rotate(-90deg, words)) }
  if marking.role == "deployment" {
    dimension((west + 4, north), (west + 4, south))
    // The label keeps to the board's edge, clear of anything that overlaps the zone's front.
    centred(x, if north == 0 { 4.5 } else if south == sheet.depth { south - 4.5 } else { y }, words)
  } else {
    if west > 0 {
      dimension((0, y), (west, y))
      dimension((east - 1.5, 0), (east - 1.5, north))
    }
    centred(x, if marking.role == "placement" and west > 0 { y + 6 } else { y }, words)
  }
}

#let annotate-circle(marking, words) = {
  let ((x, y),) = marking.places
  let radius = marking.radius
  // Which way is into the board, for a circle that is centred on an edge.
  let inward(at, size) = if at == 0 { 1 } else if at == size { -1 } else { 0 }
  let (across, down) = (inward(x, sheet.width), inward(y, sheet.depth))
  if marking.part == "outside" {
    centred(x, (y - radius) / 2, words)
  } else if marking.part != "inside" {
    centred(x, y + if marking.part == "north-half" { -0.4 * radius } else { 0.4 * radius }, words)
  } else if marking.role == "terrain" {
    centred(x, y + radius / 2, words)
  } else if across != 0 {
    centred(x + across * 0.42 * radius, y, rotate(-90deg, words))
  } else if down != 0 and marking.label.len() < 10 {
    centred(x, y + down * 0.42 * radius, words)
  } else {
    centred(x, y + if down < 0 { -radius - 2 } else { radius + 2 }, words)
  }
}

#let annotate(marking) = {
  let ink = ink-of(marking)
  let words = label(marking.label, ink)
  if marking.shape == "rectangle" {
    annotate-rectangle(marking, words)
  } else if marking.shape == "circle" {
    annotate-circle(marking, words)
  } else if marking.shape == "line" {
    let (start, end) = marking.places
    centred(..start.zip(end).map(((from, to)) => from + (to - from) / 5), words)
  } else if marking.shape == "point" {
    let ((x, y),) = marking.places
    let is-ringed = sheet.markings.any(
      each => each.places == marking.places and 0 < each.radius and each.radius <= 3,
    )
    centred(x, if y == 0 { 3.2 } else if is-ringed { y - 5 } else { y - 3 }, words)
    centred(x, y, if marking.role == "model" {
      circle(radius: 6pt, fill: ink, stroke: 1.5pt + white)
    } else {
      diamond(18pt, ink) + place(center + horizon, diamond(12pt, rgb("#f2c94c")))
    })
  }
}

// A band along an edge, with arrows that point the way that models cross it.
#let band(marking, earlier) = {
  let is-upright = marking.edge in ("east", "west")
  let out-is-up = marking.edge in ("north", "west") // before an upright band is turned
  let turn = if out-is-up == (marking.role == "exit") { 0deg } else { 180deg }
  let arrow = if marking.role in ("entry", "exit") { triangle(10pt, white, turn: turn) }
  let body = box(
    width: if is-upright { depth } else { width }, height: lane - 2pt, fill: ink-of(marking),
    align(center + horizon, grid(
      columns: 3,
      column-gutter: 12pt,
      arrow,
      text(size: 16pt, weight: 700, fill: white, marking.label),
      arrow,
    )),
  )
  let out = ((earlier + 0.5) * lane + 1pt) / inch
  let at = (
    north: (sheet.width / 2, -out), south: (sheet.width / 2, sheet.depth + out),
    west: (-out, sheet.depth / 2), east: (sheet.width + out, sheet.depth / 2),
  ).at(marking.edge)
  centred(..at, rotate(if is-upright { -90deg } else { 0deg }, body))
}

#let board = box(width: width, height: depth, {
  set align(top + left)
  place(box(width: width, height: depth, fill: ground, clip: true, {
    let pen(at) = if calc.rem(at, 12) == 0 { 0.7pt } else { 0.3pt } + ground.darken(22%)
    for x in range(6, int(sheet.width), step: 6) {
      place(dx: x * inch, line(length: depth, angle: 90deg, stroke: pen(x)))
    }
    for y in range(6, int(sheet.depth), step: 6) { place(dy: y * inch, line(length: width, stroke: pen(y))) }
    sheet.markings.map(draw).join()
  }))
  place(rect(width: width, height: depth, stroke: 1.3pt + colours.ink))
  sheet.markings.map(annotate).join()
  for (index, marking) in edges.enumerate() {
    band(marking, edges.slice(0, index).filter(each => each.edge == marking.edge).len())
  }
})

#let compass = box(width: 40pt, height: 50pt, {
  place(top + center, dy: -3pt, display("N", size: 14pt, fill: colours.on-banner))
  place(dx: 7pt, dy: 18pt, circle(radius: 13pt, stroke: 0.7pt + colours.trim))
  for quarter in range(4) {
    place(dy: 11pt, rotate(quarter * 90deg, box(width: 40pt, height: 40pt, {
      place(top + left, polygon(fill: colours.trim, (20pt, 0pt), (24pt, 16pt), (20pt, 20pt)))
      place(top + left, polygon(fill: colours.on-banner, (20pt, 0pt), (16pt, 16pt), (20pt, 20pt)))
    })))
  }
})

#picture(titled-banner("Board plan", sheet.name, aside: align(top + left, compass)), {
  pad(top: margin("north"), bottom: margin("south"), left: margin("west"), board)
  set align(center)
  set par(spacing: 0.7em)
  if sheet.caption != "" { par(sheet.caption) }
  let size = str(sheet.width) + "\" × " + str(sheet.depth) + "\""
  par(text(size: 0.9em, fill: colours.faint, "The board is " + size + ", and each square is 6\"."))
})
