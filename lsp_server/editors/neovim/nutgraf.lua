-- nutgraf for Neovim 0.11 and later. Paste into init.lua, or copy to ~/.config/nvim/plugin/.
-- gra lists the actions, K shows a hover, gO the outline, and CTRL-] in a result its source.

-- Only the server that wrote a result knows where its lines lead.
local result_path, result_client

vim.lsp.config('nutgraf', {
  cmd = { 'nutgraf-lsp' },
  filetypes = { 'markdown', 'text', 'rst', 'asciidoc', 'org', 'tex' },
  -- settings = { nutgraf = { sentences = 3, ranker = 'lexrank' } },
  root_dir = function(buffer, start_in)
    if vim.api.nvim_buf_get_name(buffer) == result_path then
      vim.bo[buffer].modifiable = false
      vim.lsp.buf_attach_client(buffer, result_client)
    else
      start_in(vim.fs.root(buffer, { 'nutgraf.toml', '.git' }))
    end
  end,
  handlers = {
    ['window/showDocument'] = function(error, params, context)
      result_path, result_client = vim.uri_to_fname(params.uri), context.client_id
      return vim.lsp.handlers['window/showDocument'](error, params, context)
    end,
  },
  commands = {
    -- The protocol has no way to ask for text.
    ['nutgraf.summarizeAbout'] = function(command, context)
      vim.ui.input({ prompt = 'Summarize about: ' }, function(query)
        if not query then return end
        command.arguments[1].query = query
        local params = { command = command.command, arguments = command.arguments }
        vim.lsp.get_client_by_id(context.client_id):request('workspace/executeCommand', params)
      end)
    end,
  },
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
