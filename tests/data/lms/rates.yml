title: Rates
given:
  model: {confusion: {tp: 2, fp: 1, fn: 10, tn: 37}}
  silent: {confusion: {tp: 0, fp: 0, fn: 5, tn: 15}}
text: |
  From $5 to $10 {1:NUMERICAL:=7} {#1} <script>alert(1)</script> ]]> $\frac{a}{b} < 1$
  << model >> A second model: << silent >>
ask:
  precision: precision(model)
  recall: recall(model)
  f1: {value: f1(model), points: 1.5}
  errors: {value: errors(model), points: 0.5}
  silent: precision(silent)
  better:
    prompt: Which is larger?
    options:
      - {text: "precision ~ #1 } & <b>", right: true}
      - {text: '=recall, $\{x\}$', hint: "No ~ #2 } <i>"}
  errors_are:
    prompt: Which are errors?
    many: true
    options: [{text: FP, right: true}, {text: FN, right: true}, TP]
  build:
    prompt: A table of 20 objects with precision 0.8
    such_that: [total(answer) == 20, precision(answer) == 0.8]
    example: table(8, 2, 4, 6)
