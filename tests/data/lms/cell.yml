title: A cell
given:
  model: {confusion: {tp: 10..90, fp: 2..40, fn: 2..40, tn: 10..200}}
text: << model >>
ask:
  fp: fp(model)
