// Every side stands alone, and has the same area on either paper.
#import "style.typ": *
#import "/printing/templates/house-rules.typ": house-rule-list
#import "playbook.typ": playbook, rules
#import "briefing.typ": briefing
#import "picture.typ": picture-side
#import "gm.typ": control, foes, procedure, saves
#import "cards.typ": cards

#show: groundwork
#set par(leading: 0.46em, spacing: 0.7em)
#show heading: it => block(spacing: 0pt, text(weight: "regular", size: 10pt, it.body))

#let one-side = (
  playbook: playbook,
  rules: rules,
  briefing: briefing,
  picture: picture-side,
  procedure: procedure,
  saves: saves,
  control: control,
  foes: foes,
)
#let (width, height) = (a4: (210mm, 297mm), us-letter: (8.5in, 11in)).at(paper)
#let spare = height - area.height

#for (number, sheet) in data.sheets.enumerate() {
  set page(
    paper: paper,
    margin: (x: (width - area.width) / 2, top: spare / 2 - 2.5mm, bottom: spare / 2 + 2.49mm),
    footer: text(font: gothic, size: 7pt, tracking: 0.05em, fill: grey)[#data.title #h(1fr)
      #sheet.name],
    footer-descent: 4mm,
  )
  if sheet.kind == "house_rules" {
    page({
      heading(display(sheet.name, size: 25pt))
      block(above: 3mm, trace-rule)
      set par(leading: 0.65em, spacing: 1.1em)
      house-rule-list(sheet)
    })
  } else if sheet.kind == "cards" {
    page(cards(number, sheet))
  } else {
    // The last two sizes are room for a translation, or for a wordier pack.
    let sizes = if sheet.kind == "briefing" { (14pt, 12pt, 10pt, 9pt) } else {
      (11pt, 10.5pt, 10pt, 9.5pt, 9pt)
    }
    page(fitted(number, sizes + (8.5pt, 8pt), one-side.at(sheet.kind)(sheet)))
  }
}
