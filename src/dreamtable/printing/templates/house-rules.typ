// A table's own rules, on as many sides as they need.
#import "page.typ": hairline, paper, paragraphs

#let house-rule-list(sheet) = {
  set text(size: 12pt)
  for rule in sheet.rules {
    block(above: 8mm, below: 3mm, sticky: true, text(size: 14pt, strong(rule.title)))
    paragraphs(rule.text)
  }
}

#let house-rules(sheet) = page(paper: paper, margin: 20mm, {
  heading(text(size: 22pt, weight: "regular", sheet.name))
  block(above: 4mm, line(length: 100%, stroke: hairline))
  house-rule-list(sheet)
})
