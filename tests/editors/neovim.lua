-- Drives `basic-run lsp` through Neovim's own client, set up with the manual's lines. `.ci/editors` runs it.

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(loadstring(manual:match("```lua\n(.-)```")))()
vim.cmd("filetype on")

local function rows()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

local function eventually(what, expected, look)
  local is_so = vim.wait(60000, function()
    return vim.deep_equal(look(), expected)
  end, 20)
  assert(is_so, what .. ": " .. vim.inspect(look()))
  print("ok: " .. what)
end

local function findings()
  return vim.tbl_map(function(finding)
    return vim.api.nvim_buf_get_text(0, finding.lnum, finding.col, finding.end_lnum, finding.end_col, {})[1]
  end, vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }))
end

--- Puts the cursor on the first such word of a row, and gives its column.
local function go(row, word)
  local column = rows()[row]:find(word, 1, true) - 1
  vim.api.nvim_win_set_cursor(0, { row, column })
  return column
end

local function open(text)
  local path = vim.fn.tempname() .. ".bas"
  vim.fn.writefile(text, path)
  vim.cmd.edit({ path, bang = true })
  eventually("the server attaches", 1, function()
    return #vim.lsp.get_clients({ bufnr = 0 })
  end)
end

local function act(kind)
  vim.lsp.buf.code_action({ apply = true, context = { only = { kind }, diagnostics = {} } })
end

open({ "# machine: c64", '1 SP=1:PRINT"🭲π":G0SUB 3', "2 POKE 53280,SP:END", "3 RETURN:REM DRAW" })
eventually("a finding lies on its word, after characters of four bytes", { "G0SUB" }, findings)

go(2, "G0SUB")
act("quickfix")
eventually("its repair is a code action", '1 SP=1:PRINT"🭲π":GOSUB 3', function()
  return rows()[2]
end)
eventually("the finding goes", {}, findings)

go(2, "3")
vim.lsp.buf.definition()
eventually("a jump leads to its line", { 4, 0 }, function()
  return vim.api.nvim_win_get_cursor(0)
end)

go(3, "SP")
vim.lsp.buf.references(nil, { loclist = true })
eventually("a variable has its references", 2, function()
  return #vim.fn.getloclist(vim.fn.win_getid(1))
end)
vim.cmd.lclose()

vim.lsp.buf.document_symbol()
eventually("the outline has the subroutine", "[Method] 3 DRAW", function()
  return (vim.fn.getloclist(vim.fn.win_getid(1))[1] or {}).text
end)
vim.cmd.lclose()

go(3, "SP")
vim.lsp.buf.rename("V")
eventually("a variable is renamed", "2 POKE 53280,V:END", function()
  return rows()[3]
end)

go(3, "53280")
vim.lsp.buf.hover()
eventually("a hover explains an address", true, function()
  local window = vim.b.lsp_floating_preview
  local text = window and vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true) or {}
  return table.concat(text):find("border's colour", 1, true) ~= nil
end)

act("source.renumber")
local renumbered = { "# machine: c64", '10 V=1:PRINT"🭲π":GOSUB 30', "20 POKE 53280,V:END", "30 RETURN:REM DRAW" }
eventually("the lines are renumbered", renumbered, rows)

act("source.crunch")
eventually("they are crunched", { "# machine: c64", '10 V=1:PRINT"🭲π":GOSUB30:POKE53280,V:END', "30 RETURN" }, rows)

open({ "# machine: c64", "10 SCORE=1", "20 GOS" })
eventually("the OR in SCORE has a keyword's colour", { "variable", "keyword", "variable" }, function()
  return vim.tbl_map(function(word)
    local tokens = vim.lsp.semantic_tokens.get_at_pos(0, 1, go(2, word)) or {}
    return (tokens[#tokens] or {}).type or ""
  end, { "SC", "OR", "E=" })
end)

local at = { textDocument = vim.lsp.util.make_text_document_params(0), position = { line = 2, character = 6 } }
local answer = vim.lsp.get_clients()[1]:request_sync("textDocument/completion", at, 60000, 0)
eventually("a keyword is completed", "GOSUB", function()
  return answer.result.items[1].label
end)
