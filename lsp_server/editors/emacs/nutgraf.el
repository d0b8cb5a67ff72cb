;;; nutgraf.el --- nutgraf through Eglot  -*- lexical-binding: t -*-

;; For Emacs 30 and later.  Paste into your init file, and run M-x eglot in a text.
;; M-x eglot-code-actions lists the actions, C-h . shows a hover, and M-x imenu the outline.

(with-eval-after-load 'eglot
  ;; Markdown, Org, reStructuredText and LaTeX modes all derive from `text-mode'.
  ;; Settings go after the command: :initializationOptions (:sentences 3 :ranker "lexrank")
  (add-to-list 'eglot-server-programs '(text-mode . ("nutgraf-lsp"))))
