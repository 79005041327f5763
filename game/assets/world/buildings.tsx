<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="buildings" tilewidth="16" tileheight="16" tilecount="384" columns="24">
 <image source="buildings.png" width="384" height="256"/>
 <tile id="219">
  <animation>
   <frame tileid="219" duration="80"/>
   <frame tileid="220" duration="80"/>
   <frame tileid="221" duration="80"/>
   <frame tileid="222" duration="80"/>
  </animation>
 </tile>
 <tile id="240">
  <animation>
   <frame tileid="240" duration="160"/>
   <frame tileid="243" duration="160"/>
   <frame tileid="246" duration="160"/>
   <frame tileid="249" duration="160"/>
  </animation>
 </tile>
 <tile id="241">
  <animation>
   <frame tileid="241" duration="160"/>
   <frame tileid="244" duration="160"/>
   <frame tileid="247" duration="160"/>
   <frame tileid="250" duration="160"/>
  </animation>
 </tile>
 <tile id="242">
  <animation>
   <frame tileid="242" duration="160"/>
   <frame tileid="245" duration="160"/>
   <frame tileid="248" duration="160"/>
   <frame tileid="251" duration="160"/>
  </animation>
 </tile>
 <tile id="264">
  <animation>
   <frame tileid="264" duration="160"/>
   <frame tileid="267" duration="160"/>
   <frame tileid="270" duration="160"/>
   <frame tileid="273" duration="160"/>
  </animation>
 </tile>
 <tile id="265">
  <animation>
   <frame tileid="265" duration="160"/>
   <frame tileid="268" duration="160"/>
   <frame tileid="271" duration="160"/>
   <frame tileid="274" duration="160"/>
  </animation>
 </tile>
 <tile id="266">
  <animation>
   <frame tileid="266" duration="160"/>
   <frame tileid="269" duration="160"/>
   <frame tileid="272" duration="160"/>
   <frame tileid="275" duration="160"/>
  </animation>
 </tile>
 <tile id="280">
  <animation>
   <frame tileid="280" duration="160"/>
   <frame tileid="281" duration="160"/>
   <frame tileid="282" duration="160"/>
   <frame tileid="283" duration="160"/>
  </animation>
 </tile>
 <tile id="288">
  <animation>
   <frame tileid="288" duration="160"/>
   <frame tileid="291" duration="160"/>
   <frame tileid="294" duration="160"/>
   <frame tileid="297" duration="160"/>
  </animation>
 </tile>
 <tile id="289">
  <animation>
   <frame tileid="289" duration="160"/>
   <frame tileid="292" duration="160"/>
   <frame tileid="295" duration="160"/>
   <frame tileid="298" duration="160"/>
  </animation>
 </tile>
 <tile id="290">
  <animation>
   <frame tileid="290" duration="160"/>
   <frame tileid="293" duration="160"/>
   <frame tileid="296" duration="160"/>
   <frame tileid="299" duration="160"/>
  </animation>
 </tile>
 <tile id="304">
  <animation>
   <frame tileid="304" duration="160"/>
   <frame tileid="305" duration="160"/>
   <frame tileid="306" duration="160"/>
   <frame tileid="307" duration="160"/>
  </animation>
 </tile>
 <tile id="321">
  <animation>
   <frame tileid="321" duration="160"/>
   <frame tileid="323" duration="160"/>
   <frame tileid="325" duration="160"/>
   <frame tileid="327" duration="160"/>
  </animation>
 </tile>
 <tile id="322">
  <animation>
   <frame tileid="322" duration="160"/>
   <frame tileid="324" duration="160"/>
   <frame tileid="326" duration="160"/>
   <frame tileid="328" duration="160"/>
  </animation>
 </tile>
 <tile id="345">
  <animation>
   <frame tileid="345" duration="160"/>
   <frame tileid="347" duration="160"/>
   <frame tileid="349" duration="160"/>
   <frame tileid="351" duration="160"/>
  </animation>
 </tile>
 <tile id="346">
  <animation>
   <frame tileid="346" duration="160"/>
   <frame tileid="348" duration="160"/>
   <frame tileid="350" duration="160"/>
   <frame tileid="352" duration="160"/>
  </animation>
 </tile>
 <tile id="360">
  <animation>
   <frame tileid="360" duration="80"/>
   <frame tileid="361" duration="80"/>
   <frame tileid="362" duration="80"/>
   <frame tileid="363" duration="80"/>
  </animation>
 </tile>
 <tile id="367">
  <animation>
   <frame tileid="367" duration="160"/>
   <frame tileid="369" duration="160"/>
   <frame tileid="371" duration="160"/>
   <frame tileid="373" duration="160"/>
  </animation>
 </tile>
 <tile id="368">
  <animation>
   <frame tileid="368" duration="160"/>
   <frame tileid="370" duration="160"/>
   <frame tileid="372" duration="160"/>
   <frame tileid="374" duration="160"/>
  </animation>
 </tile>
</tileset>
