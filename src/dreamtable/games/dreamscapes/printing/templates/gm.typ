// The GM's own sheets.
#import "style.typ": *

#let gm-head(sheet) = masthead(sheet.kicker, sheet.name, sheet.stamp)
#let side-by-side(..parts) = block(above: 1.1em, grid(columns: (
    1fr,
    1fr,
  ), column-gutter: 7mm, ..parts))

#let procedure(sheet) = {
  gm-head(sheet)
  side-by-side(
    {
      section(sheet.say.running, above: 0pt)
      steps(..sheet.say.steps)
    },
    {
      section(sheet.say.advice, above: 0pt)
      for words in sheet.advice {
        hanging(source-mark("ruling"), words, indent: 0.95em, gap: 0.7em)
      }
    },
  )
  if sheet.briefings != () {
    slack
    section(sheet.say.briefings, hint: sheet.say.order)
    two-columns(sheet.briefings.map(((title, when)) => hanging(tick())[*#title.* #when]))
    slack
  }
}

#let saves(sheet) = {
  gm-head(sheet)
  section(sheet.say.need, hint: sheet.say.d20)
  let head = (
    sheet.saves.map(save => save.at(1)) + sheet.crises
  )
  ledger(
    (1.6fr,) + (1fr,) * head.len(),
    (sheet.say.class,) + head,
    align: (x, _) => horizon + if x == 0 { left } else { center },
    ..for (name, needs) in sheet.classes { (strong(name),) + needs.map(need => display[#need+]) },
  )
  slack
  section(sheet.say.fail, hint: sheet.say.unsaid)
  ledger(
    (auto, 1fr),
    (sheet.say.roll, sheet.say.cost),
    ..for (id, name, use) in sheet.saves + sheet.attributes {
      ([*#name* \ #emph(use)], sheet.failures.at(id))
    },
  )
  slack
  side-by-side(
    {
      section(sheet.say.which, above: 0pt)
      par(sheet.say.acting)
      par(sheet.say.sparing)
    },
    {
      section(sheet.say.before, above: 0pt)
      steps(..sheet.say.asking)
    },
  )
  if sheet.conditions.rows != () {
    slack
    section(sheet.say.conditions, hint: sheet.choose)
    two-columns(sheet.conditions.rows.map(((faces, each)) => {
      hanging(display(span(faces), size: 9pt), indent: if sheet.conditions.die > 20 { 3em } else {
        1.8em
      })[*#each.name.* #each.text]
    }))
  }
  slack
}

#let control(sheet) = {
  gm-head(sheet)
  block(below: 1em, sheet.say.voice)
  two-columns(gap: 1.1em, sheet
    .lines
    .pairs()
    .map(((occasion, lines)) => {
      section(sheet.say.occasions.at(occasion), hint: lines.hint, above: 0pt)
      for (faces, words) in lines.rows {
        hanging(display(span(faces), size: 9pt), words, indent: if lines.die > 20 { 3em } else {
          1.8em
        })
      }
    }))
  slack
  section(sheet.say.ask, hint: sheet.say.unsettled)
  oracle-table(sheet.oracle)
  two-columns(sheet
    .answers
    .values()
    .map(lines => hanging(source-mark("ruling"), indent: 0.95em, lines.join(" "))))
  slack
  section(sheet.say.names, hint: sheet.say.each)
  par(sheet.names.given.join(", ") + ".")
  par(emph(sheet.names.family.join(", ") + "."))
  slack
}

#let foes(sheet) = {
  gm-head(sheet)
  section(sheet.say.ranks, hint: sheet.say.filed)
  ledger(
    (1fr,) + (auto,) * 5 + (5fr,),
    sheet.say.rank_columns,
    align: (x, _) => horizon + if x in (0, 6) { left } else { center },
    ..for (tier, names) in sheet.tiers {
      let numbers = (
        tier.name,
        tier.hp,
        [#tier.to_hit+],
        tier.defence,
        tier.damage,
        tier.at("attacks", default: 1),
      )
      (
        numbers.map(value => display[#value])
          + (names.map(((name, hostile)) => if hostile { name } else { emph(name) }).join[, ],)
      )
    },
  )
  slack
  side-by-side(
    {
      section(sheet.say.before, above: 0pt)
      steps(..sheet.say.meeting)
    },
    {
      section(sheet.say.round, above: 0pt)
      steps(..sheet.say.fighting)
    },
  )
  // The blank forms give way to a pack with many ranks.
  let spare = 11 - sheet.tiers.len()
  if spare < 2 { return }
  slack
  section(sheet.say.team)
  let blanks(columns, head, rows) = ledger(
    columns,
    head,
    rows: (auto, 6.8mm),
    ..([],) * columns.len() * rows,
  )
  blanks(
    (3fr, 1.5fr, 1fr, 1.4fr, 1fr, 3fr),
    sheet.say.team_columns,
    6,
  )
  slack
  section(sheet.say.tonight)
  blanks((3fr, 1.5fr, 1fr, 5.4fr), sheet.say.foe_columns, calc.min(5, spare))
}
