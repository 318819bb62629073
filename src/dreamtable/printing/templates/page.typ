// What every template shares. Strings from `data` are only ever shown, never evaluated.

#let data = json(bytes(sys.inputs.data))
#let reader = json(bytes(sys.inputs.reader))
#let paper = (a4: "a4", letter: "us-letter").at(sys.inputs.paper)

// Libertinus comes with Typst. For other scripts, Typst goes on to the system's fonts.
#let serif = ("EB Garamond", "Libertinus Serif")
#let typewriter = ("Courier Prime", "DejaVu Sans Mono")
#let gothic = ("Oswald", "Libertinus Serif")

#let grey = luma(90)
#let wash = luma(232)
#let hairline = 0.4pt + black

#let groundwork(body) = {
  set document(title: data.title, date: none)
  set text(font: serif, lang: reader.lang, region: reader.region, hyphenate: false, size: 10pt)
  set strong(delta: 200)
  // Typst would drop a tab, and stretch the line before a line separator.
  show regex("[\t\u{2028}]"): " "
  // Typst would let a word longer than its line run off the page.
  show regex("[\p{Latin}\p{Cyrillic}\p{Greek}\p{Common}&&\S&&[^-]]{18,}"): word => {
    word.text.clusters().chunks(3).map(array.join).join(box())
  }
  body
}

#let paragraphs(words) = words.split("\n\n").map(par).join()
#let capitalised(word) = upper(word.first()) + word.slice(word.first().len())
#let picture(svg, ..how) = image(bytes(svg), format: "svg", ..how)

// The largest of `sizes` at which `body` fits the page. If none does, the caller names the sheet.
#let fitted(number, sizes, body) = layout(room => {
  let sized(size) = text(size: size, body)
  let size = sizes.find(size => measure(width: room.width, sized(size)).height <= room.height)
  if size == none { panic("overflow on sheet " + str(number)) }
  block(width: 100%, height: room.height, breakable: false, sized(size))
})

// A gap that takes its share of whatever room is left over.
#let slack = v(0.9em) + v(1fr)

// Two columns, as near to equal as whole items allow. Unlike `columns`, this can be measured.
#let two-columns(items, gutter: 7mm, gap: 0.75em) = layout(room => {
  let width = (room.width - gutter) / 2
  let heights = items.map(item => measure(width: width, item).height + gap.to-absolute())
  let taller(cut) = calc.max(heights.slice(0, cut).sum(), heights.slice(cut).sum(default: 0pt))
  let cut = range(items.len(), 0, step: -1).sorted(key: taller).at(0, default: 0)
  let column(part) = stack(spacing: gap, ..part.map(block.with(width: 100%)))
  grid(
    columns: (width, width),
    column-gutter: gutter,
    column(items.slice(0, cut)), column(items.slice(cut)),
  )
})

// Whose rule it is: the author's, our ruling, or our variant.
#let source-mark(source) = box(baseline: -0.05em, {
  let fill = if source == "author" { black }
  if source == "variant" { move(dy: -0.15em, line(length: 0.42em, stroke: 0.9pt)) } else {
    rotate(45deg, square(size: 0.34em, fill: fill, stroke: 0.5pt))
  }
})

#let source-key = (
  reader
    .sources
    .pairs()
    .map(((source, meaning)) => [#source-mark(source)~ #meaning])
    .join(h(1.2em))
)

// A rulebook as items for `two-columns`. Each heading stays with its first rule.
#let rule-items(sections, title) = for section in sections {
  section
    .rules
    .enumerate()
    .map(((n, rule)) => {
      if n == 0 { title(section.title) }
      grid(
        columns: (0.95em, 1fr),
        [#source-mark(rule.source)#sym.zws], rule.text,
      )
    })
}

#let ring(size: 0.62em, ..style) = box(
  baseline: 0.04em,
  circle(width: size, stroke: 0.5pt, ..style),
)
#let ruled(lines, gap: 6.5mm) = for _ in range(lines) {
  block(width: 100%, height: gap, spacing: 0pt, stroke: (bottom: 0.3pt + grey))
}
