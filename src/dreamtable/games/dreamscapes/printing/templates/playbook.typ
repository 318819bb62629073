// The two sides of a playbook.
#import "style.typ": *

#let entered(value) = if value != none { typed(strong[#value], size: 13pt) }

#let field(name, value, note: none) = grid.cell(stack(
  spacing: 1.5mm,
  caption(name),
  block(width: 100%, grid(
    columns: (0pt, 1fr),
    align: horizon,
    box(height: 4.4mm), value,
  )),
  ..if note != none { (emph(note),) },
))
#let form(columns, ..fields) = block(spacing: 0pt, grid(
  columns: columns,
  stroke: 0.5pt,
  inset: (x: 1.6mm, y: 1.4mm),
  ..fields,
))

#let personnel(sheet) = {
  let (agent, numbers) = (sheet.agent, sheet.numbers)
  let own(key) = entered(if agent != none { agent.at(key) })
  let printed(value) = display(size: 13pt)[#value]
  let rates = sheet.resting.map(rate => box[#tick(done: agent != none and agent.resting == rate)
    #printed(rate)])
  section(sheet.say.agent)
  block(below: 0.7em, marked(sheet.say.making))
  form(
    (2.9fr, 0.6fr, 1.15fr, 1fr, 1fr, 1fr),
    field(sheet.say.name, own("name")),
    field(sheet.say.age, own("age")),
    field(sheet.say.resting, rates.join[#h(0.4em) ]),
    ..sheet.attributes.map(((id, name, _)) => field(name, entered(numbers.at(id, default: none)))),
  )
  form(
    (0.62fr, 0.62fr, 1.66fr, 4.75fr),
    field(sheet.say.to_hit, printed[#numbers.to_hit+]),
    field(sheet.say.defence, printed(numbers.defence)),
    field(sheet.say.damage, [#printed(numbers.damage) #h(0.2em) #emph(sheet.weapon)]),
    field(sheet.say.hp, [#printed(numbers.hp) #h(0.5em) #text(size: 12pt, ticks(numbers.hp))]),
  )
  form(
    (1fr,) * sheet.saves.len(),
    ..sheet.saves.map(((id, name, use)) => field(name, printed[#numbers.at(id)+], note: text(
      size: 9pt,
      use,
    ))),
  )
}

#let heart(sheet) = {
  let mine = if sheet.agent != none { sheet.agent.age }
  section(sheet.say.heart, hint: sheet.say.track)
  set text(font: gothic, size: 8pt)
  for ages in sheet.ages.chunks(20) {
    let row(name, value) = (caption(name),) + ages.map(((age, bands)) => [#value(age, bands)])
    block(below: 1.8mm, table(
      columns: (auto,) + (1fr,) * ages.len(),
      inset: (x, _) => (left: 0pt, right: if x == 0 { 4pt } else { 0pt }, y: 2.3pt),
      align: (x, _) => horizon + if x == 0 { left } else { center },
      stroke: (_, y) => if y == 0 { (bottom: 0.6pt) },
      fill: (x, _) => if x > 0 and ages.at(x - 1).first() == mine { luma(205) },
      ..row(sheet.say.age, (age, _) => age),
      ..row(sheet.say.low, (_, bands) => bands.low),
      ..row(sheet.say.high, (_, bands) => bands.high),
      ..row(sheet.say.maximum, (_, bands) => bands.maximum),
    ))
  }
  let fills = (optimum: luma(215), crisis: luma(60))
  block(above: 2.6mm, grid(
    columns: (1fr,) * sheet.track.first().len(),
    rows: 4.8mm,
    align: center + horizon,
    stroke: 0.3pt + grey,
    ..sheet
      .track
      .join()
      .map(((rate, zone)) => grid.cell(
        fill: fills.at(zone, default: none),
        text(fill: if zone == "crisis" { white } else { black })[#rate],
      )),
  ))
}

#let abilities(sheet) = {
  let uses = sheet.numbers.uses
  section(sheet.say.abilities, above: 0pt, hint: if sheet.abilities.any(each => each.optional) { sheet.say.pick })
  if uses > 0 {
    block(below: 0.6em)[#ticks(uses) #sheet.say.uses]
  }
  for each in sheet.abilities {
    let words = [*#each.name.* #each.text #if each.figure != none { strong(each.figure) }]
    hanging(if each.optional { tick(done: each.held) } else { source-mark("author") }, words)
  }
  section(sheet.say.issued)
  par(sheet.equipment.map(item => item.trim(".", at: end) + ".").join(" "))
}

#let advances(sheet) = {
  section(sheet.say.advances, hint: sheet.say.earned, above: 0pt)
  for (name, words, taken) in sheet.advances { hanging(tick(done: taken))[*#name.* #words] }
}

#let playbook(sheet) = {
  masthead(sheet.say.kicker, sheet.class, sheet.say.stamp)
  block(below: 0.75em, text(size: 1.1em, emph(sheet.role)))
  block(fill: wash, inset: (x: 2.6mm, y: 2.3mm), width: 100%, {
    set par(spacing: 1em)
    typed(paragraphs(sheet.setting))
  })
  slack
  personnel(sheet)
  slack
  heart(sheet)
  slack
  block(above: 1.05em, grid(
    columns: (1fr, 1fr),
    column-gutter: 6mm,
    abilities(sheet), advances(sheet),
  ))
  slack
  block(above: 1em, grid(
    columns: (auto, 1fr, auto),
    column-gutter: 2mm,
    align: bottom,
    caption(sheet.say.notes),
    line(length: 100%, stroke: hairline),
    if sheet.crisis_saves [#h(3mm)#caption(sheet.say.crises) #h(1mm) #ticks(4)],
  ))
}

#let attack-strip(sheet) = {
  let attack = sheet.attack
  section(sheet.say.attack, hint: sheet.say.reflection)
  block(below: 0.7em, sheet.say.attacking)
  let fills = (miss: white, hit: black, negated: luma(205))
  let verdicts = attack.faces.dedup()
  grid(
    columns: (1fr,) * attack.faces.len(),
    align: center + horizon,
    inset: (y: 1.3mm),
    ..attack
      .faces
      .enumerate()
      .map(((n, verdict)) => grid.cell(
        fill: fills.at(verdict),
        stroke: 0.5pt + grey,
        text(fill: if verdict == "hit" { white } else { black }, display(size: 9pt)[#(n + 1)]),
      )),
    ..verdicts.map(verdict => grid.cell(
      colspan: attack.faces.filter(face => face == verdict).len(),
      caption(sheet.say.at(verdict)),
    )),
  )
}

#let ready-made(agent) = [*#agent.name* #emph(agent.text) #agent.numbers]

#let rules(sheet) = {
  masthead(sheet.say.heading, sheet.say.title, sheet.say.order)
  v(0.4em)
  let items = sheet.sections.map(each => stack(spacing: 0.75em, ..rule-items((each,), section)))
  if sheet.oracle != none { items.push(text(size: 9pt, oracle-table(sheet.oracle))) }
  two-columns(items, gap: 1.2em)
  slack
  attack-strip(sheet)
  if sheet.conditions != () {
    slack
    section(sheet.say.conditions, hint: sheet.say.lasting)
    two-columns(sheet.conditions.map(each => [*#each.name.* #each.text]), gap: 0.7em)
  }
  if sheet.ready_made != () {
    slack
    section(sheet.say.hurry, hint: sheet.say.copy)
    two-columns(sheet.ready_made.map(ready-made))
  }
  slack
  block(above: 1em, width: 100%, stroke: (top: hairline), inset: (top: 0.6em), text(size: 9pt)[
    #source-key #h(1.2em) #emph(sheet.credit)
  ])
}
