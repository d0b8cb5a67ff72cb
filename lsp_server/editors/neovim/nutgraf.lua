-- nutgraf for Neovim 0.11 and later. Paste into init.lua, or copy to ~/.config/nvim/plugin/.
-- gra lists the actions, K shows a hover, and gO the outline.
vim.lsp.config('nutgraf', {
  cmd = { 'nutgraf-lsp' },
  filetypes = { 'markdown', 'text', 'rst', 'asciidoc', 'org', 'tex' },
  root_markers = { 'nutgraf.toml', '.git' },
  -- settings = { nutgraf = { sentences = 3, ranker = 'lexrank' } },
  on_attach = function(_, buffer)
    -- Highlight a keyword's occurrences while the cursor rests on it.
    local group = vim.api.nvim_create_augroup('nutgraf.' .. buffer, {})
    for event, callback in pairs({
      CursorHold = function() vim.lsp.buf.document_highlight() end,
      CursorMoved = function() vim.lsp.buf.clear_references() end,
    }) do
      vim.api.nvim_create_autocmd(event, { group = group, buffer = buffer, callback = callback })
    end
  end,
})
vim.lsp.enable('nutgraf')
