// The GM's own sheets.
#import "style.typ": *

#let gm-head(sheet) = masthead([For the game master], sheet.name, [GM’S EYES ONLY])
#let side-by-side(..parts) = block(above: 1.1em, grid(columns: (
    1fr,
    1fr,
  ), column-gutter: 7mm, ..parts))

#let procedure(sheet) = {
  gm-head(sheet)
  side-by-side(
    {
      section([Running a mission], above: 0pt)
      steps(
        [*Gather* one to six players, pencils and polyhedral dice. Read both sides of a playbook,
          and one mission. Keep the briefings face down.],
        [*Warn them.* #sheet.content_note Agree what to leave out. Anyone may call a pause, and need
          not say why.],
        [*Hand out playbooks,* and have everyone make an agent. Two may share a class.],
        [*Brief them.* Read out the grey box at the head of the mission.],
        [*In each place,* read its description and say where they can go. Everyone saves once
          against its hazard. Bring on whoever is there, from the foe files.],
        [*Give clues.* Those that name an attribute take a roll. Keep the secrets themselves until
          the team has worked them out, or calls Control.],
        [*Tick the clock* at each rest, and read the tick. The last one ends the dream.],
        [*At the target,* they delete it or spare it. Then they must reach the exit.],
        [*Debrief.* Read that ending, or _late_ if the clock or the team ran out. Survivors take an
          advance. Whoever’s heart stopped makes a new agent.],
      )
    },
    {
      section([Advice], above: 0pt)
      for words in sheet.advice {
        hanging(source-mark("ruling"), words, indent: 0.95em, gap: 0.7em)
      }
    },
  )
  if sheet.briefings != () {
    slack
    section([Briefings], hint: [hand them over in this order])
    two-columns(sheet.briefings.map(((title, when)) => hanging(tick())[*#title.* #when]))
    slack
  }
}

#let failures(harm) = (
  hazards: [They lose #harm HP, or they are swept off, and the team must go after them.],
  trauma: [They take a condition. Ask what it reminded them of, and put that in the next place.],
  glitches: [They take a condition, or something they carry turns into what it resembles.],
  hacking: [They take a condition, or a foe learns where they are and what they came for.],
  malfunction: [They lose #harm HP or take a condition. Somewhere a nurse taps a dial.],
  intelligence: [It stays nonsense. They may look elsewhere: no secret hangs on one clue.],
  willpower: [The dream changes in its own way, or not at all, and its residents notice.],
  charisma: [The resident wants something first, takes offence or calls a foe.],
)

#let saves(sheet) = {
  gm-head(sheet)
  section([What they need], hint: [on a d20, before advances])
  let head = (
    sheet.saves.map(save => save.at(1)) + range(sheet.crises).map(n => "Crisis " + str(n + 1))
  )
  ledger(
    (1.6fr,) + (1fr,) * head.len(),
    ("Class",) + head,
    align: (x, _) => horizon + if x == 0 { left } else { center },
    ..for (name, needs) in sheet.classes { (strong(name),) + needs.map(need => display[#need+]) },
  )
  slack
  section([When they fail], hint: [if the mission does not say what it costs])
  ledger(
    (auto, 1fr),
    ("Roll", "Cost"),
    ..for (id, name, use) in sheet.saves + sheet.attributes {
      ([*#name* \ #emph(use)], failures(sheet.harm).at(id))
    },
  )
  slack
  side-by-side(
    {
      section([Which roll?], above: 0pt)
      par[When an agent acts, it is an attribute. When the dream acts on them, it is a save. Nobody
        rolls to run, climb or lift: there are no bodies here.]
      par[Every roll costs beats, so let anything that is safe, or dull to fail, simply happen.]
    },
    {
      section([Before the die falls], above: 0pt)
      steps(
        [Say what failing will cost.],
        [Ask: plain, Careful or Reckless? Insist on one if the story does.],
        [Ask: are you in your optimum? Hold the consequence until they keep a roll.],
        [Ask: are you past your maximum?],
      )
    },
  )
  if sheet.conditions.rows != () {
    slack
    section([Conditions], hint: [choose, or roll #die-hint(sheet.conditions)])
    two-columns(sheet.conditions.rows.map(((faces, each)) => {
      hanging(display(span(faces), size: 9pt), indent: if sheet.conditions.die > 20 { 3em } else {
        1.8em
      })[*#each.name.* #each.text]
    }))
  }
  slack
}

#let occasions = (
  items: [Sending an item],
  strikes: [A strike],
  answers: [Before an answer],
  exits: [An exit],
  rests: [A rest],
  refusals: [Saying no],
)

#let control(sheet) = {
  gm-head(sheet)
  block(below: 1em)[You are the voice on the telephone. When you are lost for words, use these. A
    request that you turn down costs the agent nothing.]
  two-columns(gap: 1.1em, sheet
    .lines
    .pairs()
    .map(((occasion, lines)) => {
      section(occasions.at(occasion), hint: die-hint(lines), above: 0pt)
      for (faces, words) in lines.rows {
        hanging(display(span(faces), size: 9pt), words, indent: if lines.die > 20 { 3em } else {
          1.8em
        })
      }
    }))
  slack
  section([Ask the dream], hint: [for a yes-or-no question that the mission does not settle])
  oracle-table(sheet.oracle)
  two-columns(sheet
    .answers
    .values()
    .map(lines => hanging(source-mark("ruling"), indent: 0.95em, lines.join(" "))))
  slack
  section([Names], hint: [one of each])
  par(sheet.names.given.join(", ") + ".")
  par(emph(sheet.names.family.join(", ") + "."))
  slack
}

#let foes(sheet) = {
  gm-head(sheet)
  section([Ranks], hint: [each name has a foe file; those in italics fight only if attacked])
  ledger(
    (1fr,) + (auto,) * 5 + (5fr,),
    ("Rank", "HP", "To hit", "Defence", "Damage", "Attacks", "On file"),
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
      section([Before a fight], above: 0pt)
      steps(
        [Read out the foe’s look and tell. Keep its numbers to yourself.],
        [If they think of the way past, or of something as good, call for that attribute. If it
          fails, the foe turns on them.],
        [For a foe of your own, take a rank. Give it a look, a want, and a tell that betrays the
          want.],
      )
    },
    {
      section([Each round], above: 0pt)
      steps(
        [Agents act once each, in any order: an attack, an ability, ejecting, or whatever else they
          dream up.],
        [Tell each attacker “miss”, “hit” or “negated”, and let them reroll if they can. A foe drops
          at 0~HP.],
        [Each foe flees or attacks, as its file says. It hits if your d20 reaches its to-hit number
          and is below the agent’s Defence. Roll its damage.],
      )
    },
  )
  // The blank forms give way to a pack with many ranks.
  let spare = 11 - sheet.tiers.len()
  if spare < 2 { return }
  slack
  section([The team])
  let blanks(columns, head, rows) = ledger(
    columns,
    head,
    rows: (auto, 6.8mm),
    ..([],) * columns.len() * rows,
  )
  blanks(
    (3fr, 1.5fr, 1fr, 1.4fr, 1fr, 3fr),
    ("Agent", "Class", "Defence", "Optimum", "Maximum", "Conditions"),
    6,
  )
  slack
  section([Tonight’s foes])
  blanks((3fr, 1.5fr, 1fr, 5.4fr), ("Foe", "Rank", "Place", "HP lost"), calc.min(8, spare))
}
