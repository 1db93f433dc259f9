let luckyStyle = ""
