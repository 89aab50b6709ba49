# Every kind of question
#
# Type each answer after its colon, and leave the other lines as they are. Any of these works:
# 0.75; 0,75; 75%; 3/4; 6/(6+2). For 0/0 write: undefined. To check the file, run: grade submit
# answers.yml
# Give an exact fraction, or round or cut to at least the decimal places shown, keeping as many on
# the way; counts must be exact.

set: spec
student: ann@example.edu
variant: f490d2166


# 1. Every kind of question
# =========================
# A bank tests its model with β = 2 on 200 people.
#
#                        Actually positive   Actually negative
#   Predicted positive                  48                   2
#   Predicted negative                  52                  98
#
#   Object         1     2     3      4     5
#   Score        0.7   0.2   0.3   0.25   0.1
#   True class     1     0     0      1     0
#
#   Object         1     2      3     4     5      6      7
#   Score        0.3   0.6   0.65   0.5   0.3   0.55   0.25
#   True class     0     0      1     1     1      0      1
#
# Class 1 is positive, and an object is predicted positive when its score ≥ the threshold. A point
# of the ROC curve is (FPR, TPR). In ROC-AUC, a positive (class 1) and a negative (class 0) with
# equal scores count as half a pair in the right order. For the PR area from the origin, take each
# score as a threshold, join the points (recall, precision) by straight lines, and start at (0,
# 0).

# True positives (TP) [1 point; a whole number]
spec.tp: 48

# Precision [1 point; 2 decimal places]
spec.precision: 0,9

# Recall [1 point; 2 decimal places]
spec.recall: 48%

# F1 [2 points; 2 decimal places]
spec.f1: 0.63

# F-beta with β = 2 [1 point; 3 decimal places]
spec.f: 0.5 or 0.6

# Precision at threshold 0.9 (ranking) [1 point; 2 decimal places]
spec.none: undefined

# ROC curve (ranking) [1 point; points in order, written like (0, 0); (1/4, 0.5); fractions or 2
# decimal places]
spec.curve: (0, 0); (0, 1/2); (1/3, 1/2); (1/3, 1); (1, 1)

# ROC-AUC (ranking) [1 point; 2 decimal places]
spec.auc: 1/6

# PR area from the origin (ranking) [1 point; 2 decimal places]
spec.area: 0.25 + 0.04 + 0.25

# ROC-AUC (drawn) [1 point; 2 decimal places]
spec.drawn_auc:

# higher [1 point; one letter]
#   A) Recall
#   B) Precision
spec.higher: Precision

# rates [1 point; the letters of all that apply]
#   A) FNR
#   B) FPR
#   C) Recall
spec.rates: Recall

# build [1 point; written like TP=1, FP=2, FN=3, TN=4]
spec.build: TP=4, FP=1, FN=0, TN=9

# The lines below let `grade submit` check the form. Leave them as they are.
# form: count spec.tp
# form: rate spec.precision spec.recall spec.f1 spec.f spec.none
# form: curve spec.curve
# form: rate spec.auc spec.area spec.drawn_auc
# form: choice spec.higher
# form: choices spec.rates
# form: table spec.build
