title: {en: ROC-AUC of a yes-or-no classifier, ru: ROC-AUC классификатора без оценок}
topic: ROC-AUC
level: intermediate
given:
  rule:
    confusion: {total: 150, positives: 50, fn: 2..24, fp: 3..40}
  triangle: fpr(rule) * recall(rule) / 2
  trapezoid: (1 - fpr(rule)) * (recall(rule) + 1) / 2
text:
  en: |
    An old antivirus gives no scores. It outputs 1 for a file that it takes for malware (the positive class),
    and 0 for any other. << rule >>

    Treat these outputs as scores. In ROC-AUC a tie counts as half a pair in the right order.
  ru: |
    Старый антивирус не даёт оценок: он выводит 1, если считает файл вредоносным (положительный класс),
    и 0 в остальных случаях. << rule >>

    Примите эти ответы за оценки. В ROC-AUC пара с равными оценками считается упорядоченной верно наполовину.
ask:
  corner_x:
    value: fpr(rule)
    prompt:
      en: The ROC curve has one corner between (0, 0) and (1, 1). Its horizontal coordinate
      ru: Между точками (0; 0) и (1; 1) у ROC-кривой один излом. Его абсцисса
    traps: [one_minus_precision]
  corner_y:
    value: recall(rule)
    prompt: {en: Its vertical coordinate, ru: Его ордината}
    traps: [precision_for_recall]
  auc:
    value: triangle + trapezoid
    prompt: ROC-AUC
    traps: [ties_as_losses, plain_accuracy]
    mistakes:
      ties_as_losses:
        value: corner_y * (1 - corner_x)
        hint:
          en: This is only the rectangle under the corner. The curve crosses ties diagonally, which adds two triangles.
          ru: Это только прямоугольник под изломом. Равные оценки кривая проходит по диагонали, и добавляются два треугольника.
      plain_accuracy:
        value: accuracy(rule)
        hint:
          en: This is accuracy. ROC-AUC gives both classes the same weight, whatever their sizes.
          ru: Это доля верных ответов (accuracy). В ROC-AUC оба класса весят одинаково при любых размерах.
    explain:
      en: The triangle and the trapezoid under the two segments add up to (1 + TPR − FPR)/2, which is balanced accuracy.
      ru: Треугольник и трапеция под двумя отрезками дают в сумме (1 + TPR − FPR)/2, то есть balanced accuracy.
