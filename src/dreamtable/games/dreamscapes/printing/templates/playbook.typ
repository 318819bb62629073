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
  section([Your agent])
  block(below: 0.7em)[
    *Choose* a name and a resting rate. *Roll* #sheet.age_dice for your age, and
    #sheet.attribute_dice for each attribute. *Find* your age in the table below, and mark its bands
    on the track. Start at your resting rate. The rules are overleaf.
  ]
  form(
    (2.9fr, 0.6fr, 1.15fr, 1fr, 1fr, 1fr),
    field([Name], own("name")),
    field([Age], own("age")),
    field([Resting rate], rates.join[#h(0.4em) ]),
    ..sheet.attributes.map(((id, name, _)) => field(name, entered(numbers.at(id, default: none)))),
  )
  form(
    (0.62fr, 0.62fr, 1.66fr, 4.75fr),
    field([To hit], printed[#numbers.to_hit+]),
    field([Defence], printed(numbers.defence)),
    field([Damage], [#printed(numbers.damage) #h(0.2em) #emph(sheet.weapon)]),
    field([HP], [#printed(numbers.hp) #h(0.5em) #text(size: 12pt, ticks(numbers.hp))]),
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
  let hint = if sheet.bands == none [add every roll; keep your place in pencil] else [
    add every roll; optimum #sheet.bands.low–#sheet.bands.high, maximum #sheet.bands.maximum
  ]
  section([Heart Rate], hint: hint)
  set text(font: gothic, size: 8pt)
  for ages in sheet.ages.chunks(20) {
    let row(name, value) = (caption(name),) + ages.map(((age, bands)) => [#value(age, bands)])
    block(below: 1.8mm, table(
      columns: (auto,) + (1fr,) * ages.len(),
      inset: (x, _) => (left: 0pt, right: if x == 0 { 4pt } else { 0pt }, y: 2.3pt),
      align: (x, _) => horizon + if x == 0 { left } else { center },
      stroke: (_, y) => if y == 0 { (bottom: 0.6pt) },
      fill: (x, _) => if x > 0 and ages.at(x - 1).first() == mine { luma(205) },
      ..row([Age], (age, _) => age),
      ..row([Optimum from], (_, bands) => bands.low),
      ..row([Optimum to], (_, bands) => bands.high),
      ..row([Maximum], (_, bands) => bands.maximum),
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
  section([Abilities], above: 0pt, hint: if sheet.abilities.any(each => each.optional) [tick one to
    start])
  if uses > 0 {
    block(below: 0.6em)[#ticks(uses) #uses #sheet.use_names.at(int(uses > 1)) a mission, to spend on
      these:]
  }
  for each in sheet.abilities {
    let words = [*#each.name.* #each.text #if each.figure != none [*#each.figure.*]]
    hanging(if each.optional { tick(done: each.held) } else { source-mark("author") }, words)
  }
  section([Issued])
  par(sheet.equipment.map(item => item.trim(".", at: end) + ".").join(" "))
}

#let advances(sheet) = {
  section([Advances], hint: [one for each mission survived], above: 0pt)
  for (name, words, taken) in sheet.advances { hanging(tick(done: taken))[*#name.* #words] }
}

#let playbook(sheet) = {
  masthead([Personnel file], sheet.class, [FIELD STAFF])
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
    caption[Conditions and notes],
    line(length: 100%, stroke: hairline),
    if sheet.crisis_saves [#h(3mm)#caption[Crises this mission] #h(1mm) #ticks(4)],
  ))
}

#let attack-strip(attack) = {
  section([An attack], hint: [on your own reflection: to hit #attack.to_hit+, Defence
    #attack.defence])
  block(below: 0.7em)[Call out your die, and you will be told if it hit. Using an ability takes your
    action instead.]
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
      caption(verdict),
    )),
  )
}

#let ready-made(agent) = [
  *#agent.name,* #agent.age. #emph(agent.text) Resting #agent.resting, #agent.scores.join(", ")#if (
    agent.ability != none
  ) [; #agent.ability].
]

#let rules(sheet) = {
  masthead([Standing instructions], [The rules], [COMMIT TO MEMORY])
  v(0.4em)
  let items = sheet.sections.map(each => stack(spacing: 0.75em, ..rule-items((each,), section)))
  if sheet.oracle != none { items.push(text(size: 9pt, oracle-table(sheet.oracle))) }
  two-columns(items, gap: 1.2em)
  slack
  attack-strip(sheet.attack)
  if sheet.conditions != () {
    slack
    section([Conditions], hint: [until cleared, or the mission ends])
    two-columns(sheet.conditions.map(each => [*#each.name.* #each.text]), gap: 0.7em)
  }
  if sheet.ready_made != () {
    slack
    section([In a hurry?], hint: [copy one of these overleaf])
    two-columns(sheet.ready_made.map(ready-made))
  }
  slack
  block(above: 1em, width: 100%, stroke: (top: hairline), inset: (top: 0.6em), text(size: 9pt)[
    #source-key #h(1.2em) #emph(sheet.credit)
  ])
}
