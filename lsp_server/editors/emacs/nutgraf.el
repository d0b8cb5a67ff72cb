;;; nutgraf.el --- nutgraf through Eglot  -*- lexical-binding: t -*-

;; For Emacs 30 and later.  Paste into your init file, and run M-x eglot in a text.
;; M-x eglot-code-actions lists the actions, C-h . shows a hover, and M-x imenu the outline.
;; In a result, M-. goes to the source.  C-M-. finds notes by keyword.

(with-eval-after-load 'eglot
  (defclass nutgraf-server (eglot-lsp-server) ())

  ;; Markdown, Org, reStructuredText and LaTeX modes all derive from `text-mode'.
  ;; Settings go after the command: :initializationOptions (:sentences 3 :ranker "lexrank")
  (add-to-list 'eglot-server-programs '(text-mode . (nutgraf-server "nutgraf-lsp")))

  (cl-defmethod eglot-execute ((server nutgraf-server) action)
    "Run the command of ACTION without waiting: Eglot would give up after ten seconds."
    (let ((command (plist-get action :command))
          (arguments (plist-get action :arguments)))
      (if (not (stringp command))
          (cl-call-next-method)
        ;; The protocol has no way to ask for text.
        (when (equal command "nutgraf.summarizeAbout")
          (plist-put (elt arguments 0) :query (read-string "Summarize about: ")))
        (jsonrpc-async-request server :workspace/executeCommand
                               (list :command command :arguments arguments) :timeout nil))))

  (cl-defmethod eglot-handle-request :before
    ((server nutgraf-server) (_method (eql window/showDocument)) &key uri &allow-other-keys)
    "Open the result at URI in SERVER's project, as only SERVER knows where its lines lead."
    (cl-progv '(project-find-functions) (list (list (lambda (_) (eglot--project server))))
      (with-current-buffer (find-file-noselect (eglot-uri-to-path uri))
        (read-only-mode)
        (visual-line-mode)))))
