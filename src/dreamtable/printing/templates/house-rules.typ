// A table's own rules, on as many sides as they need.
#import "page.typ": hairline, paper, paragraphs

#let house-rules(sheet) = page(paper: paper, margin: 20mm, {
  set text(size: 12pt)
  heading(text(size: 22pt, weight: "regular", sheet.name))
  block(above: 4mm, line(length: 100%, stroke: hairline))
  for rule in sheet.rules {
    block(above: 8mm, below: 3mm, sticky: true, text(size: 14pt, strong(rule.title)))
    paragraphs(rule.text)
  }
})
