// What earlier missions change in later ones, under each mission and place.
#import "style.typ": *

#let echoes(sheet) = {
  masthead([Season], sheet.name, [GM’S EYES ONLY])
  block(sheet.hint)
  let items = sheet.rows.enumerate().map(((n, row)) => {
    let before = if n > 0 { sheet.rows.at(n - 1) } else { (mission: none) }
    let opens = row.mission != before.mission
    if opens { section(row.mission, above: 0pt) }
    if opens or row.place != before.place { block(below: 0.55em, caption(row.place)) }
    hanging(tick())[*#row.when* #row.change #emph(row.scene) #emph(row.text)]
  })
  block(above: 0.9em, two-columns(items, gutter: 5mm))
}
