// The sheet, two sides of it, and the cards.
#import "style.typ": *
#import "/printing/templates/house-rules.typ": house-rules
#show: groundwork
#let says = data.sheets.first().at("words", default: (:))
#set text(number-type: "old-style")
#set par(leading: 0.52em, spacing: 0.8em)
#show heading: it => block(above: 0pt, below: 0.65em, text(weight: "regular", it.body))
#show heading.where(level: 2): set text(size: 1em / 1.2 * 1.14)

#let rules(sheet) = {
  align(center, {
    picture(sheet.drawing, height: 26mm, alt: says.three_candles)
    v(4mm)
    heading(text(size: 33pt, tracking: 0.02em, data.title))
    v(1mm)
    flourish()
    v(1mm)
    block(width: 92%, text(style: "italic", size: 1.08em, paragraphs(sheet.premise)))
  })
  v(0.3em)
  slack
  let sections = sheet.sections.map(section => (
    ..section,
    rules: section.rules.filter(rule => rule.text != sheet.premise),
  ))
  let parties = table(
    columns: (auto,) + (1fr,) * sheet.parties.len(),
    align: (x, _) => if x == 0 { left } else { center },
    inset: (x: 0pt, y: 0.28em),
    stroke: (_, y) => if y == 0 { (bottom: hairline) },
    emph(says.players), ..sheet.parties.map(party => [#party.players]),
    emph(says.beads), ..sheet.parties.map(party => [#party.beads]),
    emph(says.candles), ..sheet.parties.map(party => party.marks.map(str).join("·")),
  )
  let title(words) = pad(top: 0.45em, heading(level: 2, spaced(words)))
  two-columns(rule-items(sections, title) + (pad(left: 0.95em, parties),), gutter: 8mm)
  slack
  flourish(width: 20mm)
  set text(size: 9pt)
  align(center)[
    #sheet.content_note #says.safety

    #source-key

    #emph(sheet.credit)
  ]
}

#let title(words, hint) = block(above: 1.25em, below: 0.8em, width: 100%, between-rules(
  heading(level: 2)[#spaced(words) #h(0.4em) #text(size: 9.5pt, emph(hint))],
))

#let entries(words, across) = grid(
  columns: (1fr,) * across,
  column-gutter: 0.6em,
  row-gutter: 0.58em,
  ..words.map(entry => grid(
    columns: (1em, 1fr),
    [#ring()#sym.zws], entry,
  )),
)

#let bead-track(sheet) = {
  let bead(n) = {
    let marked = n in sheet.marks
    let ink = if n > sheet.marks.last() { luma(150) } else { black }
    set align(center + bottom)
    if marked { block(below: 1.5pt, picture(sheet.drawing, height: 8mm, alt: says.candle)) }
    circle(width: 5.7mm, inset: 0pt, stroke: ink + if marked { 1.2pt } else { 0.4pt }, place(
      center + horizon,
      text(size: 9pt, fill: ink, number-type: "lining", str(n)),
    ))
  }
  let across = calc.ceil(sheet.beads / calc.ceil(sheet.beads / 27))
  grid(columns: (1fr,) * across, row-gutter: 1mm, ..range(1, sheet.beads + 1).map(bead))
}

#let oracles(sheet) = {
  let (apparitions, triggers, ..phrases) = sheet.oracles
  title(..says.apparitions)
  align(center, for row in apparitions.chunks(if apparitions.len() > 6 { 4 } else { 3 }) {
    block(spacing: 0.6em, row.map(box).join[#h(0.7em) · #h(0.7em)])
  })
  slack
  title(..says.triggers)
  let longest = calc.max(..triggers.map(entry => entry.clusters().len()))
  entries(triggers, if longest > 14 { 4 } else if longest > 10 { 5 } else { 7 })
  slack
  title(..says.key_phrases)
  grid(
    columns: (0.98fr, 1.04fr, 0.98fr, 1.42fr),
    column-gutter: 0.5em,
    row-gutter: 0.7em,
    ..phrases
      .keys()
      .zip("αβγδ".clusters())
      .map(((name, letter)) => emph(grid(
        columns: (1em, 1fr),
        letter, says.lists.at(name),
      ))),
    ..phrases.values().map(list => entries(list, 1)),
  )
  slack
  title(..says.bowl)
  bead-track(sheet)
  v(0.3em)
  align(
    center,
    [#spaced(says.scenes) #h(1.5em)]
      + sheet
        .rounds
        .map(((name, _)) => box[
          #emph(name) #h(0.3em) #range(sheet.players).map(_ => ring()).join(h(0.3em))
        ])
        .join(h(2.2em)),
  )
  slack
  title(..says.narrations)
  let reading(name, words) = [#spaced(name) #h(0.4em) #words]
  let told = sheet.narrations
  for (mark, words) in sheet.readings.zip(told.candles) { par(reading(mark, words)) }
  slack
  title(..says.end)
  par(reading(says.death, told.death))
  par(reading(says.slumber, told.slumber))
}

#let card(sheet, card) = {
  let name(words) = {
    block(above: 2mm, text(size: 1.35em, spaced(words)))
    flourish(width: 16mm)
    v(1mm)
  }
  if card.kind == "dreamer" {
    name(sheet.dreamer)
    emph(says.dreaming)
    for (round, aim) in sheet.rounds { block(above: 1.15em)[#spaced(round) \ #aim] }
  } else if card.kind == "apparition" {
    name(says.apparition)
    par(says.framing)
    emph(says.judging)
    grid(columns: 2, gutter: 0.5em, align: left + horizon, ..for (effort, beads) in sheet.verdicts {
        (picture(beads, height: 1.05em, alt: effort), effort)
      })
  } else if card.kind == "witness" {
    name(says.witness)
    emph(says.listening)
    ruled(7)
  } else if card.kind == "candle" {
    picture(sheet.drawing, height: 48mm, alt: says.candle)
    par(spaced(card.mark))
    emph(says.no_flame)
  } else {
    name(says.your_apparition)
    emph(says.i_am)
    ruled(2)
    block(above: 1.2em, emph(says.i_need))
    ruled(3)
    block(above: 1.2em, text(size: 9pt, says.face_down))
  }
}

#let cards(sheet) = grid(
  columns: (1fr,) * 3,
  inset: 2.6mm,
  stroke: (paint: grey, thickness: 0.3pt, dash: "dashed"),
  ..sheet.cards.map(each => layout(room => {
    let face = pad(4.5mm, align(center, card(sheet, each)))
    let height = calc.max(76mm, measure(width: room.width, face).height)
    block(width: 100%, height: height, place(border) + align(center + horizon, face))
  })),
)

#for (number, sheet) in data.sheets.enumerate() {
  if sheet.kind == "house_rules" {
    house-rules(sheet)
  } else if sheet.kind == "cards" {
    page(paper: paper, margin: 12mm, fitted(number, (10.5pt, 9pt), align(horizon, cards(sheet))))
  } else {
    let body = (rules: rules, oracles: oracles).at(sheet.kind)(sheet)
    let sizes = (11.5pt, 11pt, 10.5pt, 10pt, 9.5pt, 9pt)
    page(paper: paper, margin: 17mm, background: pad(9mm, border), fitted(number, sizes, body))
  }
}
