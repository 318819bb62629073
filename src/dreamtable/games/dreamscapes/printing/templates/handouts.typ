// Each sheet on a side of its own, but for the files and tables, which run on.
#import "style.typ": *
#import "playbook.typ": playbook, rules
#import "briefing.typ": briefing
#import "mission.typ": mission
#import "echoes.typ": echoes
#import "gm.typ": control, foes, procedure, saves
#import "generator.typ": generator
#import "files.typ": files, tables

#show: groundwork
#set par(leading: 0.46em, spacing: 0.7em)
#show heading: it => block(spacing: 0pt, text(weight: "regular", size: 10pt, it.body))

#let one-side = (
  playbook: playbook,
  rules: rules,
  briefing: briefing,
  mission: mission,
  echoes: echoes,
  procedure: procedure,
  saves: saves,
  control: control,
  foes: foes,
  generator: generator,
)
#let running-on = (files: files, tables: tables)

#for (number, sheet) in data.sheets.enumerate() {
  let foot = text(font: gothic, size: 7pt, tracking: 0.05em, fill: grey)[#data.title #h(1fr)
    #sheet.name]
  set page(
    paper: paper,
    margin: (x: 12mm, top: 10mm, bottom: 15mm),
    footer: foot,
    footer-descent: 4mm,
  )
  if sheet.kind in running-on {
    let turned = context text(font: gothic, size: 7pt, fill: grey)[, side #counter(page).display()]
    page(
      columns: 2,
      footer: foot + turned,
      counter(page).update(1) + running-on.at(sheet.kind)(sheet),
    )
  } else {
    let sizes = if sheet.kind == "briefing" { (14pt, 12pt, 10pt, 9pt) } else {
      (11pt, 10.5pt, 10pt, 9.5pt, 9pt)
    }
    page(fitted(number, sizes, one-side.at(sheet.kind)(sheet)))
  }
}
