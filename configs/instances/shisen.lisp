;;; Small boards for configs/shisen.ini.

;; The highest score is 98.
(defconstant example
  #2A((:char1 :bamboo1 :plum :plum)
      (:char2 :bamboo2 :char1 :mum)
      (:mum :char2 :bamboo1 :bamboo2)))

;; One way to pair the four mums leaves the other two crossed with the plums for good.
(defconstant trap
  #2A((:mum :plum :char1 :mum)
      (:plum :mum :char1 :mum)))

;; Holes, and an orchid with no partner: the board cannot be cleared.
(defconstant holes
  #2A((:circle1 nil :bamboo3 :red-dragon)
      (:bamboo3 :orchid nil :circle1)
      (nil :red-dragon :char5 :char5)))
