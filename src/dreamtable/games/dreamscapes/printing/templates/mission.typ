// A mission on one side. Italics behind a bar are read aloud; the rest is the GM's.
#import "style.typ": *

#let aloud(words) = block(
  spacing: 0.6em,
  stroke: (left: 1.4pt + grey),
  inset: (left: 0.55em),
  outset: (y: 0.15em),
  emph(words),
)
#let entry(name, words) = block(spacing: 0.6em)[#caption(name) #h(0.15em) #words]
#let letter(number) = numbering("A", number)

#let site(place) = {
  block(below: 0.55em, stroke: (top: 0.8pt), inset: (top: 0.45em), grid(
    columns: (auto, 1fr, auto),
    column-gutter: 0.5em,
    align: bottom,
    display[#place.number],
    display(place.name, size: 1.05em),
    caption[#if place.start [Start ·] leads to #place.links.map(str).join(", ")],
  ))
  aloud(place.text)
  if place.note != "" { block(spacing: 0.6em, place.note) }
  for (foe, count, tier) in place.foes {
    let kind = if foe.at("hostile", default: true) [Foe] else [Resident]
    entry(kind)[*#foe.name#if count > 1 [ × #count].* #fighting-numbers(tier).]
  }
  if place.hazard != none { entry[Hazard][#emph(place.hazard.first()) *#place.hazard.last()*] }
  for (secret, attribute, words) in place.clues {
    entry[#tick()#h(0.4em)Clue #letter(secret)#if attribute != none [, #attribute]][#emph(words)]
  }
  if place.target != none { entry[Target][*#place.target.name.* #emph(place.target.text)] }
  if place.exit != none { entry([Exit], emph(place.exit)) }
}

#let mission(sheet) = {
  masthead([Mission], sheet.title, [GM’S EYES ONLY])
  grid(
    // A long dream's map goes underneath, where it has the whole width.
    columns: if sheet.map.columns.len() > 7 { 1fr } else { (1fr, 44mm) },
    gutter: 5mm,
    align: horizon,
    block(fill: wash, inset: 2.3mm, width: 100%, grid(
      columns: 2,
      column-gutter: 2mm,
      row-gutter: 0.6em,
      align: top,
      ..for (name, words) in (
        ([Dreamer], sheet.dreamer),
        ([Orders], sheet.orders),
        ([Target], sheet.target.name),
        ([Law], sheet.law),
      ) {
        (caption(name), typed(words))
      },
    )),
    dream-map(sheet.map),
  )
  slack
  section(
    [Secrets],
    hint: [italics are read aloud; a clue that names no attribute is free],
    above: 0.9em,
  )
  two-columns(gutter: 5mm, sheet
    .secrets
    .enumerate()
    .map(((n, (question, truth))) => {
      hanging(display(letter(n + 1), size: 0.95em))[*#question* #truth]
    }))
  slack
  block(above: 0.9em, two-columns(sheet.places.map(site), gutter: 5mm, gap: 0.85em))
  slack
  block(above: 0.9em, grid(
    columns: (1fr, 1.7fr),
    column-gutter: 5mm,
    {
      section([The clock], above: 0pt)
      for words in sheet.clock { hanging(tick(), emph(words)) }
    },
    {
      section([Debrief], above: 0pt)
      for (ending, words) in sheet.epilogues { entry(ending, emph(words)) }
    },
  ))
}
