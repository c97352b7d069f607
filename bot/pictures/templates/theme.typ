// The sheet to draw, and the colours and type of its game.
// Every template reads users' text from `sheet`, where it is a string and so can never be markup.

#let sheet = json(bytes(sys.inputs.sheet))
#let portraits = json(bytes(sys.inputs.portraits))

// ACOLYTE is a dossier in gunmetal and crimson. Battle Companies is a muster roll on parchment.
#let is-dossier = sys.inputs.game == "acolyte"
#let is-print = sys.inputs.format == "pdf"

#let screen-colours = if is-dossier {
  (
    paper: rgb("#14171b"), panel: rgb("#22272e"), ink: rgb("#ece7db"), faint: rgb("#a5abb3"),
    rule: rgb("#49515c"), accent: rgb("#d9b063"), bar: rgb("#d8433a"),
    banner: rgb("#771718"), on-banner: rgb("#fff6e8"), trim: rgb("#f0cf8e"),
    better: rgb("#7fd6a0"), worse: rgb("#ff8a78"),
  )
} else {
  (
    paper: rgb("#f5ecd6"), panel: rgb("#e9dcbb"), ink: rgb("#291f14"), faint: rgb("#65563e"),
    rule: rgb("#b49553"), accent: rgb("#23483a"), bar: rgb("#2f6b4f"),
    banner: rgb("#1d3b30"), on-banner: rgb("#fbf3dc"), trim: rgb("#e0c17a"),
    better: rgb("#17693a"), worse: rgb("#a3261b"),
  )
}

// Paper is left white, to spare the printer's ink.
#let print-colours = {
  let accent = if is-dossier { rgb("#8c1c1c") } else { rgb("#23483a") }
  (
    paper: white, panel: luma(242), ink: black, faint: luma(80),
    rule: if is-dossier { luma(130) } else { rgb("#a88a4a") }, accent: accent, bar: accent,
    banner: white, on-banner: black, trim: accent,
    better: rgb("#17693a"), worse: rgb("#a3261b"),
  )
}

#let colours = if is-print { print-colours } else { screen-colours }

// Typst files Roboto Condensed under the family name Roboto.
#let body-font = if is-dossier { ("Roboto", "Libertinus Serif") } else { ("Libertinus Serif", "Roboto") }

// Alegreya marks a letter that it lacks with a large cross. This leaves such letters to the next font.
#let alegreya = (name: "Alegreya", covers: regex("[\p{Latin}\p{Cyrillic}\p{Greek}\p{Common}\p{Inherited}]"))

// The type of names and headings.
#let display(body, ..style) = if is-dossier {
  text(font: ("Oswald", ..body-font), weight: 500, tracking: 0.03em, ..style, upper(body))
} else {
  text(font: (alegreya, ..body-font), weight: 700, number-type: "lining", ..style, smallcaps(body))
}

// The type of figures.
#let figures(body, ..style) = text(
  font: (if is-dossier { "Oswald" } else { "Alegreya" }, ..body-font),
  weight: if is-dossier { 500 } else { 700 },
  number-type: "lining",
  ..style,
  body,
)
