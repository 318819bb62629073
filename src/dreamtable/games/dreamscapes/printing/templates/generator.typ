// How to roll a mission by hand, with room to write it down.
#import "style.typ": *
#import "gm.typ": gm-head

// In the order of the generator's own places.
#let roles(gate-hp) = (
  ([The way in], [The target’s _found_ clue, free, in one of its nooks.]),
  ([The long road], [A _friendly resident_, who knows the target’s _heard_ clue (Charisma).]),
  ([Further along it], [An _easier foe_, and the twist’s _noticed_ clue (Willpower).]),
  (
    [The short cut],
    [A _distortion_, and the target’s _noticed_ clue (Intelligence). Another _friendly resident_
      knows the twist’s _heard_ clue (Charisma).],
  ),
  (
    [The gate],
    [A _harder foe_, with some of those from 3 to bring it towards #gate-hp HP in all. The twist’s
      _found_ clue, free, in one of its nooks.],
  ),
  ([The lair], [The target itself, and an _exit_.]),
)

#let generator(sheet) = {
  let parts = roles(sheet.gate_hp)
  gm-head(sheet)
  block(above: 1em, grid(
    columns: (1fr, 62mm),
    column-gutter: 8mm,
    align: (top, horizon),
    steps(
      [Roll on the generator tables for a *dreamer*, a *target*, a *twist*, a *law* and a *clock*.
        Where an entry says DREAMER or TARGET, put in the name.],
      [Roll #parts.len() different *places*, and stock them as below. Two roads lead to the gate,
        and neither misses the story.],
      [The orders are the target’s charge. The secrets are its truth and the twist’s. At the
        debrief, read the target’s ending and then the twist’s.],
    ),
    dream-map(sheet.map, height: 26mm),
  ))
  slack
  section([The dream], hint: [note each roll, and a few words])
  grid(
    columns: (auto, 1fr),
    column-gutter: 3mm,
    align: bottom,
    ..for name in ([Dreamer], [Target], [Twist], [Law], [Clock]) {
      (caption(name, size: 8.5pt), ruled(1, gap: 8mm))
    },
  )
  slack
  section([The places], above: 1.6em)
  grid(
    columns: (6mm, 62mm, 1fr),
    column-gutter: (0pt, 6mm),
    row-gutter: 2.5mm,
    ..for (n, (name, stock)) in parts.enumerate() {
      (
        pad(top: 2mm, display(size: 14pt)[#(n + 1)]),
        pad(top: 2mm)[#display(name) \ #stock],
        ruled(3, gap: 6.8mm),
      )
    },
  )
  slack
}
