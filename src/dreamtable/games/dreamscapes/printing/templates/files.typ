// The foe files and the generator's tables. A pack may have any number, so they run on.
#import "style.typ": *
#import "gm.typ": gm-head
#import "mission.typ": aloud, entry

#let opening(sheet) = place(top, scope: "parent", float: true, clearance: 2mm, gm-head(sheet))

// An entry stays in one piece, unless it is so long that it might not fit in a column.
#let kept(source, body, gap: 1em) = block(
  spacing: gap,
  breakable: json.encode(source).len() > 2000,
  body,
)

#let files(sheet) = {
  set text(size: 9pt)
  opening(sheet)
  for foe in sheet.foes {
    kept(foe, {
      block(below: 0.55em, stroke: (top: 0.8pt), inset: (top: 0.5em), width: 100%)[
        #display(foe.name) #h(1fr) #display(size: 8pt)[#foe.tier.name#if not foe.hostile [,
            peaceable]]
      ]
      block(spacing: 0.6em, strong(fighting-numbers(foe.tier)))
      aloud[#foe.look #foe.tell]
      entry([Wants], foe.want)
      entry([Way past, #foe.way_past.first()], foe.way_past.last())
      entry([In a fight], foe.behaviour)
    })
  }
}

#let notes(source, ..keys) = keys.pos().map(key => [#caption(key)~#source.at(key)]).join[ ]
#let story(each) = (
  (
    notes(each, "truth"),
    notes(each.clues, "found", "noticed", "heard"),
    notes(each, "deleted", "spared"),
  )
    .map(par)
    .join()
)
#let meeting((name, count, doing)) = [*#name#if count > 1 [ × #count].* #emph(doing)]

#let layouts = (
  dreamers: ([Dreamers], each => [*#each.name.* #emph[#each.text #each.stake]]),
  targets: (
    [Targets],
    each => [*#each.title: #each.name.* #notes(each, "charge") #caption[On finding it]~#emph(
        each.text,
      ) #story(each)],
  ),
  twists: ([Twists], each => [*#each.question* #story(each)]),
  laws: ([Laws], each => each),
  clocks: (
    [Clocks],
    each => [#for (n, words) in each.ticks.enumerate() [#caption[#(n + 1)]~#emph(words) ] #notes(
        each,
        "late",
      )],
  ),
  places: (
    [Places],
    each => [*#each.name.* #emph(each.text) #each.at("note", default: "") #caption[Nooks]~#each.nooks.join("; ").],
  ),
  friendly: ([Friendly residents], meeting),
  easier: ([Easier foes], meeting),
  harder: ([Harder foes], meeting),
  distortions: ([Distortions], ((words, stakes)) => [#emph(words) *#stakes*]),
  exits: ([Exits], each => each),
)

#let tables(sheet) = {
  set text(size: 9.5pt)
  show regex("\{(dreamer|target)\}"): blank => text(style: "normal", size: 9pt, upper(
    blank.text.slice(1, -1),
  ))
  opening(sheet)
  for (name, (title, entry)) in layouts {
    let table = sheet.tables.at(name)
    if table.rows == () { continue }
    section(title, hint: die-hint(table), above: 1.4em)
    let indent = if table.die > 100 { 3.8em } else if table.die > 20 { 2.9em } else { 2.1em }
    for (faces, each) in table.rows {
      kept(each, gap: 0.75em, hanging(
        display(span(faces), size: 8.5pt),
        entry(each),
        indent: indent,
      ))
    }
  }
}
